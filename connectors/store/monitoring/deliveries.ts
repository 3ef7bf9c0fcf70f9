/** Which digest has reached which reader, by mail or webhook, and which has failed to. */
import type { Store } from "../store.ts";

export interface Delivery {
  profile: string;
  /** The digest's number. */
  digest: number;
  channel: "email" | "webhook";
  /** A mail address, or the name of the variable that holds a webhook's address. */
  recipient: string;
  /** Null if it was delivered. */
  error: string | null;
}

/** Those that failed when they were last tried. */
export function failedDeliveries(store: Store): Delivery[] {
  return store.all("SELECT * FROM deliveries WHERE error IS NOT NULL ORDER BY 1, 2, 3, 4");
}
