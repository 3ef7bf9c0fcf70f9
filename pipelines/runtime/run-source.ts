import { pipeline } from "node:stream/promises";
import type { LocalIo, Source } from "../../connectors/source.ts";
import { getCursor } from "../../connectors/store/cursors.ts";
import { type SinkOptions, storeSink } from "../../connectors/store/sink.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";

/**
 * Streams a source into the store, from where it last stopped. The signal goes to the source and the sink,
 * and not to `pipeline`, which would return while they still had the store in hand.
 */
export function runSource<Item, State, Io extends LocalIo>(
  store: Store,
  run: number,
  source: Source<Item, State, Io>,
  io: Io,
  sink: Omit<SinkOptions<Item, State>, "name" | "signal">,
): Promise<Ledger> {
  return pipeline(
    source.read(getCursor<State>(store, source.name), io),
    storeSink(store, run, { ...sink, name: source.name, signal: io.signal }),
  );
}
