import { SiglegError } from "../../transforms/values/errors.ts";

/** A digest that did not arrive. It has no `cause`, since the underlying error may hold a secret. */
export class DeliveryError extends SiglegError {
  override name = "DeliveryError";
  /** Nothing answered, so more digests for the same recipient would only wait as long again. */
  readonly isUnreachable: boolean;

  constructor(message: string, { isUnreachable = false }: { isUnreachable?: boolean } = {}) {
    super("NETWORK", message);
    this.isUnreachable = isUnreachable;
  }
}
