import { expect, it } from "vitest";
import { paragraphReader } from "../../../transforms/xml/paragraphs.ts";

const rules = { inline: ["I", "Ref"], spaces: ["Gap"], omitted: ["No"], marks: { Ref: "to" } };
const read = (xml, ...stretch) => paragraphReader(rules)(Buffer.from(xml), ...stretch);

it.each([
  ["<P>\n one <I>t</I>wo </P> <P/> <x:P a='>'>three</x:P>", ["one two", "three"]],
  ["<P>a<Gap/>b&#160;\u2003c\u0085d\u007fe</P>", ["a b c d e"]],
  ["<P>£5 &amp; Majesty&#8217;s “café” &#x1D49C;</P>", ["£5 & Majesty’s “café” 𝒜"]],
  ["<P>a<!-- <P> -->b<![CDATA[ <c> ]]></P>", ["ab <c>"]],
  ["<P>a<No>b<No/><P>c<Ref to='x'/></P></No>d</P>", ["a", "d"]],
  ['<P>Act<Ref into="0" to="f1"/>, <Ref to="u">Rule</Ref><Ref/></P>', ["Act⟦f1⟧, Rule⟦u⟧"]],
  ["<P> </P>", []],
])("reads %j", (xml, paragraphs) => expect(read(xml)).toEqual(paragraphs));

it("reads a stretch that leaves elements open, or starts in a comment", () => {
  expect(read("<A><P>one</P></A><P>two three</P>", 3, 23)).toEqual(["one", "two"]);
  expect(read("<!-- <P>fish & chips -->", 5)).toEqual(["fish"]);
});

it("can leave out only the children of the outermost element", () => {
  const xml = Buffer.from("<A><No>heading</No><P><No>inner</No></P></A>");
  expect(paragraphReader({ ...rules, omitsChildrenOnly: true })(xml)).toEqual(["inner"]);
});
