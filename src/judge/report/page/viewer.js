
function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Shows a result's pictures. All panes share one zoom and one centre. */
class Viewer {
  constructor(host, pictures) {
    this.pictures = pictures;
    this.worst = host.dataset.worst?.split(",").map(Number);
    this.pixel = this.worst;
    this.width = Math.max(...pictures.map((picture) => picture.width));
    this.height = Math.max(...pictures.map((picture) => picture.height));
    this.channels = "RGB";
    this.stops = 0;
    this.split = 0.5;
    this.root = element(host, "div");
    this.bar = element(this.root, "div", { className: "bar" });
    this.stage = element(this.root, "div", { className: "stage" });
    this.table = element(this.root, "table");
    this.addControls();
    this.setMode(pictures.length > 1 ? "Side by side" : pictures[0].label);
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(this.stage);
  }

  close() {
    clearInterval(this.timer);
    this.resizing.disconnect();
    this.root.remove();
  }

  addControls() {
    const group = () => element(this.bar, "span", { className: "group" });
    const button = (parent, textContent, onclick) => element(parent, "button", { textContent, onclick });
    const modes = group();
    const pairModes = this.pictures.length > 1 ? ["Side by side", "Slider", "Flicker"] : [];
    this.modeButtons = [...pairModes, ...this.pictures.map((picture) => picture.label)].map((mode) =>
      button(modes, mode, () => this.setMode(mode)),
    );
    const zooms = group();
    button(zooms, "Fit", () => this.zoomTo(null));
    button(zooms, "1:1", () => this.zoomTo(1));
    button(zooms, "−", () => this.zoomTo(this.scale / 2));
    button(zooms, "+", () => this.zoomTo(this.scale * 2));
    if (this.worst) {
      button(zooms, "Worst pixel", () => {
        this.pixel = this.worst;
        this.zoomTo(64, this.worst.map((v) => v + 0.5));
      });
    }
    const control = (label, tag, properties, apply) => {
      const input = element(element(this.bar, "label", { textContent: label }), tag, properties);
      input.oninput = () => {
        apply(input.value);
        this.draw();
      };
      return input;
    };
    const channels = control("Channels", "select", {}, (value) => (this.channels = value));
    for (const name of ["RGB", "RGBA", "R", "G", "B", "A"]) element(channels, "option", { textContent: name });
    control("Exposure", "input", { type: "range", min: -8, max: 8, value: 0 }, (value) => (this.stops = +value));
    this.splitter = control("Split", "input", { type: "range", max: 1, step: 0.001, value: 0.5 }, (value) => (this.split = +value));
  }

  setMode(mode) {
    this.mode = mode;
    this.modeButtons.forEach((button) => button.setAttribute("aria-pressed", button.textContent === mode));
    this.splitter.parentNode.hidden = mode !== "Slider";
    const [first, second] = this.pictures;
    const shown = {
      "Side by side": this.pictures.slice(0, 3).map((picture) => [picture]),
      Slider: [[first, second]],
      Flicker: [[first]],
    }[mode] ?? [[this.pictures.find((picture) => picture.label === mode)]];
    this.stage.replaceChildren();
    this.panes = shown.map((pictures) => this.addPane(pictures));
    clearInterval(this.timer);
    if (mode === "Flicker") {
      this.timer = setInterval(() => {
        this.panes[0].pictures = [this.panes[0].pictures[0] === first ? second : first];
        this.draw();
      }, 500);
    }
    this.draw();
  }

  addPane(pictures) {
    const figure = element(this.stage, "figure");
    const caption = element(figure, "figcaption");
    const canvas = element(figure, "canvas");
    const pointAt = (event) => [
      this.center[0] + (event.offsetX - canvas.clientWidth / 2) / this.scale,
      this.center[1] + (event.offsetY - canvas.clientHeight / 2) / this.scale,
    ];
    const zoomAbout = (event, factor) => {
      const scale = Viewer.limit(this.scale * factor);
      this.zoomTo(scale, pointAt(event).map((v, axis) => v + ((this.center[axis] - v) * this.scale) / scale));
    };
    let onDivider = false;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      onDivider = this.mode === "Slider" && (!this.zoom || Math.abs(event.offsetX - this.split * canvas.clientWidth) < 16);
    };
    canvas.onpointermove = (event) => {
      if (event.buttons && onDivider) {
        this.splitter.value = event.offsetX / canvas.clientWidth;
        this.split = +this.splitter.value;
      } else if (event.buttons && this.zoom) {
        this.center = [this.center[0] - event.movementX / this.scale, this.center[1] - event.movementY / this.scale];
      }
      this.pixel = pointAt(event).map(Math.floor);
      this.draw();
    };
    canvas.ondblclick = (event) => zoomAbout(event, 4);
    // The wheel scrolls the page until the reader has zoomed in, or holds Ctrl.
    canvas.onwheel = (event) => {
      if (!this.zoom && !event.ctrlKey) return;
      event.preventDefault();
      zoomAbout(event, event.deltaY < 0 ? 1.25 : 0.8);
    };
    return { pictures, caption, canvas };
  }

  static limit(scale) {
    return Math.min(Math.max(scale, 1 / 32), 160);
  }

  /** A zoom of null fits the picture to its pane. */
  zoomTo(zoom, center = this.center) {
    this.zoom = zoom && Viewer.limit(zoom);
    this.center = center;
    this.draw();
  }

  draw() {
    const width = this.panes[0].canvas.clientWidth;
    if (!width) return;
    const tallest = Math.max(320, 0.7 * innerHeight);
    const height = Math.round(Math.min(Math.max((width * this.height) / this.width, 320), tallest));
    this.scale = this.zoom || Math.min(width / this.width, height / this.height);
    if (!this.zoom) this.center = [this.width / 2, this.height / 2];
    for (const pane of this.panes) this.drawPane(pane, width, height);
    this.showValues();
  }

  drawPane({ pictures, caption, canvas }, width, height) {
    caption.textContent = pictures.map((picture) => picture.label).join(" | ");
    canvas.style.height = `${height}px`;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = this.scale < 1;
    context.imageSmoothingQuality = "high";
    const view = { width, height, left: width / 2 - this.center[0] * this.scale, top: height / 2 - this.center[1] * this.scale };
    this.drawPicture(context, pictures[0], view);
    if (pictures[1]) {
      const divider = this.split * width;
      context.save();
      context.beginPath();
      context.rect(divider, 0, width, height);
      context.clip();
      context.clearRect(0, 0, width, height);
      this.drawPicture(context, pictures[1], view);
      context.restore();
      context.fillStyle = "#fff";
      context.fillRect(divider - 1, 0, 2, height);
    }
    if (!this.pixel) return;
    const side = Math.max(this.scale, 14);
    context.strokeStyle = "#3fe0ff";
    context.lineWidth = 1.5;
    const [x, y] = this.pixel.map((v) => (v + 0.5) * this.scale - side / 2);
    context.strokeRect(view.left + x, view.top + y, side, side);
  }

  drawPicture(context, picture, { width, height, left, top }) {
    const scale = this.scale;
    const judged = this.pictures.indexOf(picture) < 2;
    const image = judged ? picture.painted(this.channels, this.stops) : picture.painted("RGB", 0);
    context.drawImage(image, left, top, picture.width * scale, picture.height * scale);
    if (scale < 56 || !judged) return;
    context.font = `${Math.min(scale / 5.5, 14)}px ui-monospace, monospace`;
    context.textAlign = "center";
    context.fillStyle = "#fff";
    context.strokeStyle = "#000";
    context.lineJoin = "round";
    for (let y = Math.floor(-top / scale); top + y * scale < height; y++) {
      for (let x = Math.floor(-left / scale); left + x * scale < width; x++) {
        picture.values(x, y)?.forEach((value, c) => {
          const text = picture.isFloat ? String(Number(value.toPrecision(4))) : String(value);
          const place = [left + (x + 0.5) * scale, top + (y + 0.26 + 0.2 * c) * scale, scale - 4];
          context.lineWidth = 2.5;
          context.strokeText(text, ...place);
          context.fillText(text, ...place);
        });
      }
    }
  }

  showValues() {
    this.table.replaceChildren();
    const addRow = (tag, texts, marked = []) => {
      const row = element(this.table, "tr");
      texts.forEach((textContent, i) => element(row, i ? tag : "th", { textContent, className: marked[i - 1] ? "differs" : "" }));
    };
    addRow("th", [this.pixel ? `Pixel ${this.pixel}` : "Point at a pixel", "R", "G", "B", "A"]);
    const pair = this.pictures.slice(0, 2);
    const values = pair.map((picture) => this.pixel && picture.values(...this.pixel));
    const levels = values.map((color, i) => color?.map((value) => Math.fround(value / pair[i].one) + 0));
    const differs = [0, 1, 2, 3].map((c) => levels[0] && levels[1] && !Object.is(levels[0][c], levels[1][c]));
    pair.forEach((picture, i) => {
      const texts = values[i]?.map(picture.isFloat ? floatText : String) ?? ["", "", "", ""];
      addRow("td", [picture.label, ...texts], differs);
    });
  }
}
