// In the JavaScript of 2009, so that any browser can say that it is too old for the rest.
(function () {
  function say() {
    var served = window.megakitServed;
    if (served && served.ready) return;
    if (served) served.giveUp();
    document.getElementById("too-old").style.display = "block";
  }
  try {
    new Function("class A { #a = 1; b() { this.#a ??= 2 } }");
    if (!window.ResizeObserver || !window.WebSocket || !CSS.supports("aspect-ratio", "1")) say();
  } catch (error) {
    say();
  }
})();
