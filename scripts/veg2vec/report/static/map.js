const SHAPES = [
  (r) => `M${-r},0a${r},${r} 0 1,0 ${2 * r},0a${r},${r} 0 1,0 ${-2 * r},0`,
  (r) => `M0,${-1.3 * r}L${1.2 * r},${0.9 * r}H${-1.2 * r}z`,
  (r) => `M${-r},${-r}H${r}V${r}H${-r}z`,
];
const NO_VALUE = "#e4e4e4";
const CLICK_PIXELS = 4;

// Points lie in the unit square. The view is its centre (x, y) and a zoom.
class FoodMap {
  constructor(svg, legend, { points, colours, ramp }, { onMove, onOpen }) {
    Object.assign(this, { svg, legend, points, colours, ramp, onMove, onOpen });
    this.groups = [...new Set(points.map((point) => point.group))].filter(Boolean).sort();
    this.listen();
  }

  listen() {
    const { svg } = this;
    let dragged = 0;
    svg.addEventListener("pointerdown", () => (dragged = 0));
    svg.addEventListener("pointermove", (event) => {
      if (!event.buttons) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      if (dragged <= CLICK_PIXELS) return;
      // Captured, because each redraw removes the point that a touch began on.
      svg.setPointerCapture(event.pointerId);
      this.pan(-event.movementX, -event.movementY);
    });
    svg.addEventListener("click", (event) => {
      if (dragged <= CLICK_PIXELS && event.target.dataset.food) this.onOpen(event.target.dataset.food);
    });
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      const box = svg.getBoundingClientRect();
      const [dx, dy] = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
      this.zoomBy(event.deltaY < 0 ? 1.2 : 1 / 1.2, dx, dy);
    });
    const keys = {
      ArrowLeft: () => this.pan(-40, 0),
      ArrowRight: () => this.pan(40, 0),
      ArrowUp: () => this.pan(0, -40),
      ArrowDown: () => this.pan(0, 40),
      "+": () => this.zoomBy(1.4),
      "=": () => this.zoomBy(1.4),
      "-": () => this.zoomBy(1 / 1.4),
      Enter: () => this.openCentre(),
    };
    svg.addEventListener("keydown", (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  pan(dx, dy) {
    const { x, y } = this.view;
    this.onMove({ x: x + dx / this.scaleX, y: y + dy / this.scaleY });
  }

  // The spot (dx, dy) pixels from the centre stays where it is.
  zoomBy(factor, dx = 0, dy = 0) {
    const { x, y, zoom } = this.view;
    const next = Math.min(30, Math.max(1, zoom * factor));
    const shift = 1 - zoom / next;
    this.onMove({ x: x + (dx * shift) / this.scaleX, y: y + (dy * shift) / this.scaleY, zoom: next });
  }

  openCentre() {
    const distance = (point) => Math.hypot(point.x - this.view.x, point.y - this.view.y);
    const [nearest] = [...this.shown].sort((a, b) => distance(a) - distance(b));
    if (nearest) this.onOpen(nearest.food);
  }

  draw(view, openFood) {
    const { width, height } = this.svg.getBoundingClientRect();
    this.view = view;
    this.shown = this.points.filter((point) => point.naming === view.naming);
    [this.scaleX, this.scaleY] = [(width - 50) * view.zoom, (height - 30) * view.zoom];
    const styleOf = this.colouring(view.colour);
    const sizeOf = this.ranks(view.size);
    const [marks, labels, taken] = [[], [], []];
    const priority = (point) => (point.food === openFood ? Infinity : point.count);
    for (const point of [...this.shown].sort((a, b) => priority(b) - priority(a))) {
      const x = width / 2 + (point.x - view.x) * this.scaleX;
      const y = height / 2 + (point.y - view.y) * this.scaleY;
      const radius = view.size === "equal" ? 5 : 2.5 + 6 * (sizeOf(point) ?? 0) ** 2;
      const name = readable(point.word);
      const mark = this.mark(styleOf(point), x, y, radius);
      mark.dataset.food = point.food;
      mark.classList.toggle("open", point.food === openFood);
      mark.append(element("title", {}, name));
      marks.push(mark);
      const length = 6.2 * name.length;
      const left = x + radius + 2 + length < width || x > width ? x + radius + 2 : x - radius - 2 - length;
      const right = left + length + 12;
      if (taken.every(([l, r, at]) => r < left || l > right || Math.abs(at - y) > 20)) {
        taken.push([left, right, y]);
        labels.push(element("text", { x: left, y: y + 4 }, name));
      }
    }
    if (!marks.length) labels.push(element("text", { x: 20, y: 30 }, "Too few foods are in the model to draw a map."));
    this.svg.replaceChildren(...marks.reverse(), ...labels);
  }

  mark({ fill, shape = 0 }, x, y, radius) {
    return element("path", { d: SHAPES[shape](radius), fill, transform: `translate(${x},${y})` });
  }

  sortedValues(field) {
    return this.shown.map((point) => point[field]).filter(Number.isFinite).sort((a, b) => a - b);
  }

  // Ranks from 0 to 1 rather than values, since a few dried spices would otherwise take the whole scale.
  ranks(field) {
    const values = this.sortedValues(field);
    return (point) => (Number.isFinite(point[field]) ? values.indexOf(point[field]) / values.length : null);
  }

  colouring(field) {
    const { colours, ramp, groups } = this;
    let styleOf, entries;
    if (field === "group") {
      styleOf = ({ group }) => {
        const i = groups.indexOf(group);
        return { fill: colours[i % colours.length] ?? NO_VALUE, shape: Math.max(0, Math.floor(i / colours.length)) % SHAPES.length };
      };
      entries = groups.map((group) => [styleOf({ group }), group]);
    } else {
      const values = this.sortedValues(field);
      const steps = [...new Set(ramp.map((_, i) => values[Math.floor((i * values.length) / ramp.length)]))];
      styleOf = (point) => {
        const step = Number.isFinite(point[field]) ? steps.findLastIndex((from) => from <= point[field]) : -1;
        return { fill: ramp[step] ?? NO_VALUE };
      };
      entries = values.length ? steps.map((from, i) => [{ fill: ramp[i] }, `from ${+from.toFixed(1)}`]) : [];
      entries.push([{ fill: NO_VALUE }, "no value"]);
    }
    const key = ([style, label]) => element("span", {}, element("svg", {}, this.mark(style, 7, 7, 5)), label);
    this.legend.replaceChildren(...entries.map(key));
    return styleOf;
  }
}
