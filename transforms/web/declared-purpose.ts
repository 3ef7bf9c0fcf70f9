/** What a page's markup says that it is. */
import type { Link } from "./blocks.ts";
import type { Scan } from "./html/html-scan.ts";
import { nameOf } from "./page-names.ts";
import { explainsLaw, type Purpose, purposeOfSection } from "./page-purpose.ts";

const WORDPRESS_POST_TYPE = /(?:^|\s)single-([\w-]+)/;
const WORDPRESS_STATIC_PAGE = /(?:^|\s)page-(?:template|id-\d)/;
/** Plain `Article` is left out, since plug-ins give it to every page. */
const SCHEMA_TYPES: readonly (readonly [Purpose, RegExp])[] = [
  ["commentary", /"@type"\s*:\s*"(?:BlogPosting|NewsArticle)"/],
  ["person", /"@type"\s*:\s*"ProfilePage"/],
  ["notice", /"@type"\s*:\s*"JobPosting"/],
];

/** By the classes that WordPress gives the body, or else by a schema.org type. */
export function declaredPurpose({ tags, scripts }: Scan): Purpose | undefined {
  const classes = tags.find(({ name }) => name === "body")?.attributes.class ?? "";
  if (WORDPRESS_STATIC_PAGE.test(classes)) return "service";
  const ofPostType = purposeOfSection(nameOf(WORDPRESS_POST_TYPE.exec(classes)?.[1] ?? ""));
  const schemas = scripts.filter(({ type }) => type.includes("ld+json"));
  return ofPostType ?? SCHEMA_TYPES.find(([, type]) => schemas.some(({ code }) => type.test(code)))?.[0];
}

/**
 * A site lists its notices in its footer, whatever it calls them. A link that shares no word with the heading,
 * such as "English", does not name the page.
 */
export function isNamedInFooter(url: string, heading: string, footerLinks: readonly Link[]): boolean {
  if (!URL.canParse(url) || explainsLaw(nameOf(heading))) return false;
  const words = nameOf(heading).split(" ");
  const { href: own, pathname } = new URL(url);
  return footerLinks.some(
    ({ href, text }) =>
      href.includes(pathname.slice(1, -1)) &&
      URL.canParse(href, url) &&
      new URL(href, url).href.replace(/\/$/, "") === own.replace(/\/$/, "") &&
      nameOf(text)
        .split(" ")
        .some((word) => words.includes(word)),
  );
}
