
// Only the viewers near the screen hold pixels, so that a report of hundreds of failures stays light.
const viewers = new Map();
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && !viewers.has(target)) {
        const pictures = Promise.all([...target.querySelectorAll("script")].map(Picture.load));
        viewers.set(target, pictures.then((loaded) => new Viewer(target, loaded)));
      } else if (!isIntersecting && viewers.has(target)) {
        viewers.get(target).then((viewer) => viewer.close());
        viewers.delete(target);
      }
    }
  },
  { rootMargin: "150% 0px" },
);
document.querySelectorAll(".viewer").forEach((host) => nearScreen.observe(host));

document.querySelector("header input").oninput = ({ target }) => {
  for (const result of document.querySelectorAll("details")) {
    result.hidden = !result.querySelector("h2").textContent.toLowerCase().includes(target.value.toLowerCase());
  }
};
