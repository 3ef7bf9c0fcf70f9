import { counted, grouped } from "../../../transforms/text/text.ts";
import type { Status } from "../../index.ts";
import { paragraphs, titled } from "./layout.ts";
import { countsText } from "./ledger.ts";
import { workLeftText } from "./refresh.ts";

export function statusText(status: Status): string {
  const {
    store,
    instruments,
    collections,
    labels,
    models,
    digestModel,
    pending,
    failedDeliveries,
    rejects,
    runs,
  } = status;
  return paragraphs(
    `${store} holds ${counted(instruments, "instrument")}.`,
    ...collections.map(({ name, years, types, full, listing, titleOnly, pdfOnly, replaced }) => {
      const kinds = Object.keys(types).length > 0 ? ` (${countsText(types)})` : "";
      const depths = {
        "with the full text as made": full,
        "with a summary or text": listing,
        "with only a title so far": titleOnly,
        "published only as a PDF": pdfOnly,
        "of these are drafts that count as their numbered instrument": replaced,
      };
      const rows = Object.entries(depths).flatMap(([what, count]) =>
        count > 0 ? [[grouped(count), what]] : [],
      );
      return titled(`${name}${years ? `, ${years.join("–")}` : ""}${kinds}`, rows);
    }),
    titled(
      "Evidence of positives",
      labels.map(({ set, source, rows }) => [grouped(rows), `from ${source}, in the set "${set}"`]),
    ) || 'No positives yet. Add some with "sigleg positives import FILE".',
    models.length > 0
      ? `Models, newest first: ${models.join(", ")}`
      : 'No model of your own yet. Make one with "sigleg train".',
    `The digest uses ${digestModel}. Pending: ${counted(pending, "instrument")}.`,
    workLeftText(status),
    titled(
      "Not delivered",
      failedDeliveries.map((delivery) => [deliveryText(delivery), `${delivery.error}`]),
    ),
    rejects > 0 && `Kept aside in the "rejects" table: ${counted(rejects, "bad record")}.`,
    titled(
      "Latest runs",
      runs.map(({ started, command, outcome, summary }) => [
        `${started.slice(0, 16).replace("T", " ")} UTC`,
        command,
        outcome ?? "running, or killed",
        Object.entries(summary ?? {})
          .flatMap(([name, value]) =>
            value ? (name === "error" ? `${value}` : `${value} ${inWords(name)}`) : [],
          )
          .join(", "),
      ]),
    ),
  );
}

/** Why `--max-age` fails. */
export function complaintText({ failedDeliveries, lastRefresh }: Status, maxAge: string | undefined): string {
  if (failedDeliveries.length > 0)
    return `sigleg: not delivered: ${failedDeliveries.map(deliveryText).join("; ")}.`;
  return `sigleg: no refresh has ended well in the last ${maxAge}${lastRefresh ? `; the last did at ${lastRefresh}` : ", or ever"}.`;
}

function deliveryText({ digest, profile, channel, recipient }: Status["failedDeliveries"][number]): string {
  return `digest ${digest} of ${profile}, by ${channel} to ${recipient}`;
}

/** `listingsLeft` becomes "listings left". */
function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
