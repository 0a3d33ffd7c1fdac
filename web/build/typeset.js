// Typesets formulas with MathJax. Reads [[tex, display], …] and writes {css, formulas} as JSON.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** This font's `\big` brackets fall just short of 1.2 em, so MathJax would take the next size up.
 * @param {{data: any}} parsed */
function keepBigSmall({ data }) {
  for (const { attributes } of data.getList("mo")) {
    if (attributes.get("minsize") === "1.2em") attributes.set("minsize", "1.1em");
    if (attributes.get("maxsize") === "1.2em") attributes.set("maxsize", "1.1em");
  }
}

const { fonts, formulas } = JSON.parse(readFileSync(0, "utf8"));
const mathjax = await createRequire(import.meta.url)("mathjax").init({
  loader: {
    load: ["input/tex", "[tex]/color", "[tex]/html", "output/chtml", "a11y/assistive-mml"],
  },
  tex: {
    packages: { "[+]": ["color", "html"], "[-]": ["noundefined"] },
    postFilters: [keepBigSmall],
  },
  output: { font: "mathjax-tex", linebreaks: { inline: false } },
  chtml: { fontURL: fonts, scale: 1.04 },
});
const { adaptor } = mathjax.startup;
const typeset = [];
for (const [tex, display] of formulas) {
  typeset.push(adaptor.outerHTML(await mathjax.tex2chtmlPromise(tex, { display })));
}
// MathJax clips each glyph, so that its tall box takes no click from the next line. That makes a
// layer of each, and thousands of layers slow every move of the mouse.
const unclipped = "mjx-container mjx-math mjx-c { clip-path: none; pointer-events: none; }";
const css = adaptor.cssText(mathjax.chtmlStylesheet()) + unclipped;
// The TeX of every sub-formula would double the size of a page, and nothing reads it.
const lean = typeset.map((markup) => markup.replace(/ data-latex(-item)?="[^"]*"/g, ""));
process.stdout.write(JSON.stringify({ css, formulas: lean }));
