// A host shows this for a page of the app, on a phone that does not have the app. The site is in a folder above.
for (let folder = new URL(".", location.href); ; folder = new URL("..", folder)) {
  if ((await fetch(new URL("licences.txt", folder), { method: "HEAD" })).ok) {
    location.replace(folder);
    break;
  }
  if (folder.pathname === "/") break;
}
export {};
