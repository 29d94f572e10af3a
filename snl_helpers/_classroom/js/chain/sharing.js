// Bringing a chain in, and taking it away: as a link, Python, LaTeX or a picture.

import { copyable, linkParts, save } from "../bench/taking.js";
import { button, filled, html, row, svg } from "../elements.js";
import { Diagram } from "./diagram.js";
import { readPasted } from "./pasted.js";
import { writeLatex, writePython } from "./writing.js";
/** @import { ChainBench, Panel } from "./bench.js" */

/** @param {ChainBench} bench @returns {Panel} */
export function pastePanel(bench) {
  const typed = html("textarea", {
    rows: 6,
    spellcheck: false,
    autocapitalize: "off",
    placeholder: "1/2  1/2\n0.3  0.7",
  });
  typed.value = bench.history.typing;
  const remember = () => {
    bench.history.typing = typed.value;
    bench.announce();
  };
  typed.addEventListener("input", remember);
  const use = button("Use this matrix", () => {
    if (bench.edit(() => readPasted(typed.value), "The matrix is pasted.", { control: use }))
      bench.showMatrix();
  });
  const words =
    "Paste or type a matrix: rows of numbers, or numpy, R, LaTeX, or a link or Python from Share";
  return {
    title: "Paste",
    parts: [html("label", { class: "snl-stack" }, words, typed), row(use)],
    update() {},
  };
}

/** The diagram with every arrow labelled, in black on white. @param {ChainBench} bench */
function picture({ sketch, reading, layout }) {
  const diagram = new Diagram();
  diagram.draw(sketch, reading, layout, null, Infinity);
  diagram.element.prepend(svg("rect", { width: "100%", height: "100%", fill: "white" }));
  diagram.element.removeAttribute("aria-hidden");
  filled(diagram.element, { width: layout.width, height: layout.height, color: "#1a1a1a" });
  return new Blob([new XMLSerializer().serializeToString(diagram.element)], {
    type: "image/svg+xml",
  });
}

/** @param {ChainBench} bench */
async function savePng(bench) {
  const image = html("img", { src: URL.createObjectURL(picture(bench)) });
  await image.decode();
  const canvas = html("canvas", { width: 3 * image.width, height: 3 * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => png && save("chain.png", png));
}

/** @param {ChainBench} bench @returns {Panel} */
export function sharePanel(bench) {
  const link = linkParts(bench, "chain", () => "chain.html");
  const python = copyable(bench, "The Python that makes it", "Copy the Python");
  const latex = copyable(bench, "The matrix in LaTeX", "Copy the LaTeX");
  const update = () => {
    const unready = "Mend the matrix first.";
    link.update();
    python.box.value = bench.reading.chain ? writePython(bench.sketch) : unready;
    latex.box.value = bench.reading.chain ? writeLatex(bench.sketch) : unready;
  };
  const pictures = row(
    button("Save the picture as PNG", () => savePng(bench)),
    button("Save it as SVG", () => save("chain.svg", picture(bench))),
  );
  const parts = [
    ...link.parts,
    python.label,
    row(python.copy),
    latex.label,
    row(latex.copy),
    pictures,
  ];
  return { title: "Share", parts, update };
}
