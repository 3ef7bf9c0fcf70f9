/// <reference lib="dom" />

/** Lets the reader save each figure, and unfolds the tables for printing. */
export function runStudies(): void {
  for (const button of Array.from(document.querySelectorAll<HTMLButtonElement>("figure button"))) {
    button.addEventListener("click", () => {
      const svg = new XMLSerializer().serializeToString(
        button.closest("figure")?.querySelector("svg") as Node,
      );
      const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      Object.assign(document.createElement("a"), { href, download: button.value }).click();
    });
  }
  let folded: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    folded = Array.from(document.querySelectorAll<HTMLDetailsElement>("details.table:not([open])"));
    for (const table of folded) table.open = true;
  });
  addEventListener("afterprint", () => {
    for (const table of folded) table.open = false;
  });
}
