import { SiglegError } from "../../transforms/values/errors.ts";

const SECRET_PARAMETER = /key|token|secret|password|signature|auth/i;

/** A request that brought no usable answer. Its message never holds a credential. */
export class HttpError extends SiglegError {
  override name = "HttpError";
  /** The trouble is with this one address, so others on the host may still work. */
  readonly isLocal: boolean;

  /** Asking again soon would change nothing: the address is forbidden, or its answer is past a limit. */
  readonly isLasting: boolean;

  constructor(
    url: URL,
    problem: string,
    { isLocal = false, isLasting = false }: { isLocal?: boolean; isLasting?: boolean } = {},
  ) {
    super("NETWORK", `${withoutSecrets(url)}: ${problem}`);
    this.isLocal = isLocal;
    this.isLasting = isLasting;
  }
}

/** An address fit for a log or the store. */
function withoutSecrets(url: URL): string {
  const shown = new URL(url);
  shown.username = "";
  shown.password = "";
  for (const name of new Set(shown.searchParams.keys())) {
    if (SECRET_PARAMETER.test(name)) shown.searchParams.set(name, "hidden");
  }
  return shown.href;
}
