/** Turns the data that a page holds for its scripts into HTML, so that an article in it is read like any other. */
import { DEPTHS } from "../../values/limits.ts";
import type { Scan } from "./html-scan.ts";

type Fields = Readonly<Record<string, unknown>>;

const ASSIGNED_STATE = /^\s*window\.__\w+\s*=\s*(?=\{)/;
const NEXT_STREAM = /^\s*self\.__next_f\.push\(/;
const NO_CONTENT =
  /^(?:@(?!graph)|_)|^(?:seo|head|i18n|messages|locales?|translations|dictionary|alt|className|style|image|publisher|settings|authors?|people|contacts|legal)$|description$/i;
const DATE_KEY = /^(?:(?:first|date)_?)?(?:publi\w+|date|post_?date|article_?date)$/i;
const TITLE_KEY = /^(?:title|headline|page_?title)$/i;
const TEXT_NODE = /^(?:paragraph|block|heading.*)$/;
const HAS_TAGS = /<\/?[a-z][^<>]*>/i;
const ELEMENT_ATTRIBUTES: Readonly<Record<string, string>> = {
  className: "class",
  id: "id",
  href: "href",
  dateTime: "datetime",
};

/** Covers JSON-LD, the data of Next.js in both its forms, Sitecore JSS, and any other JSON in a script of its own. */
export function htmlInScripts(scripts: Scan["scripts"]): string {
  const data = scripts.map(({ type, code }) => {
    if (type.includes("json")) return parsed(code);
    return ASSIGNED_STATE.test(code)
      ? parsed(code.replace(ASSIGNED_STATE, "").trim().replace(/;$/, ""))
      : undefined;
  });
  return [...data, ...nextRows(scripts)].map((value) => htmlOf(value, 0, false)).join("");
}

/** React's stream of server components. A row is `ID:JSON` and a newline, or `ID:T`, a length in bytes, and text. */
function nextRows(scripts: Scan["scripts"]): unknown[] {
  const pieces = scripts.flatMap(({ code }) => {
    const pushed = NEXT_STREAM.test(code) && parsed(code.slice(code.indexOf("(") + 1, code.lastIndexOf(")")));
    return Array.isArray(pushed) && pushed[0] === 1 ? [pushed[1]] : [];
  });
  const stream = Buffer.from(`${pieces.join("")}\n`);
  const rows: unknown[] = [];
  for (let at = 0; at < stream.length; ) {
    const [opening, length] = /^[\da-f]*:(?:T([\da-f]+),)?/.exec(stream.toString("latin1", at, at + 24)) ?? [
      "",
    ];
    const start = at + opening.length;
    const end = length ? start + Number.parseInt(length, 16) : Math.max(stream.indexOf("\n", start), start);
    const row = stream.toString("utf8", start, end);
    if (length) rows.push(row);
    else if (/^[[{]/.test(row)) rows.push(parsed(row));
    at = length ? end : end + 1;
  }
  return rows;
}

function htmlOf(value: unknown, depth: number, isListed: boolean): string {
  if (typeof value === "string") return paragraphsOf(value);
  if (typeof value !== "object" || value === null || depth > DEPTHS.JSON) return "";
  if (isElement(value)) return elementOf(value, depth);
  if (Array.isArray(value)) return value.map((item) => htmlOf(item, depth + 1, true)).join("");
  const fields = value as Fields;
  const type = String(
    fields.nodeType ?? fields._type ?? fields.componentName ?? fields["@type"] ?? fields.type ?? "",
  );
  if (TEXT_NODE.test(type) && Array.isArray(fields.children ?? fields.content))
    return `<p>${escaped(wordsOf(fields, depth))}</p>`;
  const isCard = isListed && !fields.body && !fields.content;
  const parts = Object.entries(fields).map(([key, item]) => {
    const text = wordsOf(item, DEPTHS.JSON - 1);
    if (DATE_KEY.test(key) && text)
      return `<time class="${escaped(key)}" datetime="${escaped(text)}"></time>`;
    if (TITLE_KEY.test(key) && text) return isCard ? cardTitleOf(fields, text) : `<h1>${escaped(text)}</h1>`;
    return NO_CONTENT.test(key) && key !== "__html" ? "" : named(key, htmlOf(item, depth + 1, false));
  });
  return named(type, parts.join(""));
}

/** A key or type becomes a class, so that `relatedPosts` and `comments` are known for what they are. */
function named(name: string, html: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, "-");
  return html && `<div class="${escaped(words)}">${html}</div>`;
}

function cardTitleOf({ url, href, path, uri, slug }: Fields, title: string): string {
  const address = [url, href, path, uri].find((value) => typeof value === "string");
  const target = address ?? wordsOf(slug, DEPTHS.JSON - 1);
  const attributes = `href="${escaped(target)}"${address ? "" : " data-slug"}`;
  return `<h2><a ${attributes}>${escaped(title)}</a></h2>`;
}

/** Ids, addresses and other values without a space are no text. */
function paragraphsOf(text: string): string {
  if (!text.includes(" ")) return "";
  return HAS_TAGS.test(text) ? text : `<p>${escaped(text).replace(/\n\s*\n/g, "</p><p>")}</p>`;
}

/** The text of a field, however it is wrapped: `{value}`, `{rendered}`, or the spans of rich text. */
function wordsOf(value: unknown, depth: number): string {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null || depth > DEPTHS.JSON) return "";
  if (Array.isArray(value)) return value.map((item) => wordsOf(item, depth + 1)).join("");
  const { text, value: held, rendered, current, children, content } = value as Fields;
  return wordsOf(text ?? held ?? rendered ?? current ?? children ?? content, depth + 1);
}

type Element = [marker: "$", tag: string, key: unknown, properties: Fields | null];

function isElement(value: object): value is Element {
  return Array.isArray(value) && value[0] === "$" && typeof value[1] === "string";
}

function elementOf([, name, , properties]: Element, depth: number): string {
  const { children, ...rest } = properties ?? {};
  const isComponent = !/^[a-z][a-z\d]*$/.test(name);
  const tag = isComponent ? (rest.href ? "a" : "span") : name;
  const attributes = Object.entries(ELEMENT_ATTRIBUTES).flatMap(([property, attribute]) =>
    typeof rest[property] === "string" ? ` ${attribute}="${escaped(rest[property])}"` : [],
  );
  const childOf = (child: unknown): string => {
    if (typeof child === "string") return child.startsWith("$") ? "" : escaped(child);
    return typeof child === "number" ? String(child) : htmlOf(child, depth + 1, false);
  };
  const inner = (Array.isArray(children) && !isElement(children) ? children : [children])
    .map(childOf)
    .join("");
  const data = htmlOf(isComponent ? rest : rest.dangerouslySetInnerHTML, depth + 1, false);
  return `<${tag}${attributes.join("")}>${inner}${data}</${tag}>`;
}

function escaped(text: string): string {
  return text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
