/** Tells a fault of one address, which is put off, from a site that is down or has refused this client. */
import { distinct } from "../../transforms/values/collections.ts";
import { HttpError } from "../http/errors.ts";
import type { LocalIo } from "../source.ts";
import type { LegislationSite } from "./site.ts";

/** What the sources that read legislation.gov.uk are handed. */
export interface SiteIo extends LocalIo {
  site: LegislationSite;
  health: SiteHealth;
  /** Whether the budget allows another request. */
  hasRoom(): boolean;
  /** A UTC instant. */
  now(): string;
  progress?(done: number, total: number): void;
}

export type Attempt<T> =
  { status: "answered"; answer: T } | { status: "failed"; error: HttpError } | { status: "down" };

/** After this many failures in a row, nothing more of their kind is asked for in the run. */
const FAILURES_TO_STOP = 3;
/** Published as XML long ago, for a store that has fetched nothing yet. */
const KNOWN_INSTRUMENT = "uksi/2019/1520";

export class SiteHealth {
  /** The fault that showed the whole site to be down or refusing. Nothing is asked for after it. */
  outage: HttpError | undefined;
  readonly #site: LegislationSite;
  readonly #fetchedLately: () => string[];
  readonly #failuresInARow = new Map<string, number>();
  readonly #failed = new Set<string>();

  /** `fetchedLately` gives the ids of instruments that the site is known to have served. */
  constructor(site: LegislationSite, fetchedLately: () => string[] = (): string[] => []) {
    this.#site = site;
    this.#fetchedLately = fetchedLately;
  }

  mayAskFor(kind: string): boolean {
    return !this.outage && (this.#failuresInARow.get(kind) ?? 0) < FAILURES_TO_STOP;
  }

  hasFailed(subject: string): boolean {
    return this.#failed.has(subject);
  }

  /** Makes a request for `subject`, an id or a path. The first of a run of failures is followed by one probe of a known instrument. */
  async attempt<T>(kind: string, request: () => Promise<T>, subject?: string): Promise<Attempt<T>> {
    try {
      const answer = await request();
      this.#failuresInARow.delete(kind);
      return { status: "answered", answer };
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      if (subject) this.#failed.add(subject);
      const failures = (this.#failuresInARow.get(kind) ?? 0) + 1;
      this.#failuresInARow.set(kind, failures);
      const probed = failures === 1 ? await this.#site.probe(this.#knownIds(subject)[0]) : undefined;
      // A plain 404, as from a mirror that lacks the known instrument, still shows that the site is answering.
      if (!probed || probed.isMissing) return { status: "failed", error };
      this.outage = error;
      return { status: "down" };
    }
  }

  /** Whether the 404 of a text can be believed, since a rejected client is told that everything is missing. */
  async believesMissing(): Promise<boolean> {
    this.outage = await this.#faultOfKnown();
    return !this.outage;
  }

  /** The same for a listing, which can simply wait: the texts will show whether the client is rejected. */
  async servesKnownInstrument(): Promise<boolean> {
    return !(await this.#faultOfKnown());
  }

  async #faultOfKnown(): Promise<HttpError | undefined> {
    let fault: HttpError | undefined;
    for (const known of this.#knownIds()) {
      const probed = await this.#site.probe(known);
      if (!probed) return undefined;
      fault = probed.error;
      if (!probed.isMissing) break;
    }
    return fault;
  }

  #knownIds(inDoubt?: string): string[] {
    const known = distinct([...this.#fetchedLately(), KNOWN_INSTRUMENT]).filter((id) => id !== inDoubt);
    return known.length > 0 ? known : [KNOWN_INSTRUMENT];
  }
}
