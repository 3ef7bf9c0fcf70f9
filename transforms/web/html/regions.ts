/** The parts of a page that its markup names: articles, furniture and readers' comments. */

export type Attributes = Readonly<Record<string, string | undefined>>;

export interface Region {
  /** An `aside` is furniture unless it is inside an article. */
  kind: "main" | "article" | "aside" | "furniture" | "comments";
  /** Known only by a class or id, which themes also give to the elements that wrap everything. */
  isNamed: boolean;
  /** It is the footer of the site, rather than of an article. */
  isSiteFooter?: boolean;
  parent?: Region;
}

const REGION_TAGS: ReadonlySet<string> = new Set(["main", "nav", "aside", "footer", "article"]);
const FURNITURE_ROLES = /^(?:navigation|banner|contentinfo|menu|menubar|search|dialog|alertdialog)$/;
const FURNITURE_NAME = namePattern(
  "side-?bar|menu|nav|navbar|navigation|breadcrumbs?|footer|related|relatedposts|widget-area|disclaimer|author-?(?:bio|box|info|card|profile)|about-(?:the-)?author|key-contacts?|cookies?-?(?:banner|bar|notice|consent|law)|onetrust",
);
const COMMENTS_NAME = namePattern(
  "comments|comment-?(?:list|body|thread|respond|\\d+)|disqus|(?:reader|user)-comments?",
);
const FOOTER_NAME = namePattern("footer");
const ARTICLE_NAME = /(?:^|\s)(?:entry|post|article)[-_]{0,2}(?:content|body)(?:\s|$)/i;

/** The region that an element opens, or the one that it is in. */
export function regionOf(tag: string, attributes: Attributes, parent?: Region): Region | undefined {
  const { role = "", id, class: classes, itemprop } = attributes;
  if (!role && !id && !classes && !itemprop && !REGION_TAGS.has(tag)) return parent;
  const declared = (kind: Region["kind"]): Region => ({ kind, isNamed: false, parent });
  if (tag === "html" || tag === "body") return parent;
  if (tag === "main" || role === "main") return declared("main");
  if (!parent && (tag === "footer" || role === "contentinfo"))
    return { kind: "furniture", isNamed: false, isSiteFooter: true };
  if (tag === "nav" || FURNITURE_ROLES.test(role)) return declared("furniture");
  if (itemprop === "comment") return declared("comments");
  const names = id ? `${id} ${classes ?? ""}` : (classes ?? "");
  const isAside = tag === "aside" || role === "complementary";
  if (/comment|disqus/i.test(names) && (COMMENTS_NAME.test(names) || isLoneComment(tag, names, parent)))
    return { kind: "comments", isNamed: true, parent };
  if (FURNITURE_NAME.test(names)) {
    const isSiteFooter = !parent && FOOTER_NAME.test(names);
    return { kind: "furniture", isNamed: !isAside && tag !== "footer", isSiteFooter, parent };
  }
  if (isAside || tag === "footer") return declared("aside");
  return tag === "article" || itemprop === "articleBody" || ARTICLE_NAME.test(names)
    ? declared("article")
    : parent;
}

/** A region and those around it, the innermost first. */
export function regionsAround(region: Region | undefined): Region[] {
  const regions: Region[] = [];
  for (let outer = region; outer; outer = outer.parent) regions.push(outer);
  return regions;
}

/** Lawyers end an article with their own "Comment", which is no reader's. */
function isLoneComment(tag: string, names: string, parent: Region | undefined): boolean {
  return (
    /(?:^|\s)comment(?:\s|$)/.test(names) && (tag === "li" || tag === "article") && parent?.kind !== "article"
  );
}

/** Matches `sidebar`, `site-sidebar` and `Sidebar_left`, but not `has-sidebar` or `category-sidebar`. */
function namePattern(names: string): RegExp {
  const qualifiers = "site|page|global|main|primary|secondary|left|right|top|mega|blog|post|wp-block|jp|jss";
  return new RegExp(`(?:^|\\s)(?:(?:${qualifiers})[-_]{0,2})?(?:${names})(?:[\\s_-]|$)`, "i");
}
