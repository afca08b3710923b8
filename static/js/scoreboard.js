// The button shows only where the browser can fill the screen; an iPhone cannot.
import { on } from "./page.js";

document.body.classList.toggle("can-fill", !!document.fullscreenEnabled);
on("click", ({ target }) => target.id === "fill" && document.documentElement.requestFullscreen());
