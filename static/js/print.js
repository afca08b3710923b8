// The Print button shows only where it can work.
Object.assign(document.getElementById("print"), { hidden: false, onclick: () => print() });
