"""The pocket edition: this same app, run on the phone by Pyodide. docs/pocket.md explains it."""
