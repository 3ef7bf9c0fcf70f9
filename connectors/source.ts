/** The shape of everything that records are read from. */
import type { SourcedReading } from "../transforms/records/readings.ts";
import type { HttpClient } from "./http/client.ts";

/** Readings that are committed together, with the state from which to carry on after them. */
export interface Batch<Item, State = never> {
  readings: readonly SourcedReading<Item>[];
  /** Plain JSON. Left out, the state stays as it was. */
  state?: State;
}

export interface LocalIo {
  signal?: AbortSignal;
}

export interface WebIo extends LocalIo {
  http: HttpClient;
}

/** A source reads and never writes. One that must consult the store is handed a query function. */
export interface Source<Item, State = never, Io extends LocalIo = WebIo> {
  /** Its state is stored under this name. */
  name: string;
  /** A batch is asked for only once the one before is committed, unless a stage between reads ahead. */
  read(state: State | undefined, io: Io): AsyncIterable<Batch<Item, State>>;
}
