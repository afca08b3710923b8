// The button shows only where the browser can fill the screen; an iPhone cannot.
document.body.classList.toggle("can-fill", !!document.fullscreenEnabled);
app.addEventListener("click", ({ target }) => target.id === "fill" && document.documentElement.requestFullscreen());
