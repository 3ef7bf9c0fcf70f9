import { SiglegError } from "../../transforms/values/errors.ts";

const SECRET_PARAMETER = /key|token|secret|password|signature|auth/i;

export type Traits = Partial<Pick<HttpError, "isLocal" | "isLasting" | "mayHaveArrived" | "cause">>;

/** A request that brought no usable answer. Its message never holds a credential. */
export class HttpError extends SiglegError {
  override name = "HttpError";
  /** The message without the address. */
  readonly problem: string;
  /** The trouble is with this one address, so others on the host may still work. */
  readonly isLocal: boolean;
  /** Asking again soon would change nothing: the address is forbidden, or its answer is past a limit. */
  readonly isLasting: boolean;
  /** The request went out and no answer came, so the server may have acted on it. */
  readonly mayHaveArrived: boolean;

  /** `subject` is the address, or a name for one that is secret. */
  constructor(subject: URL | string, problem: string, traits: Traits = {}) {
    const shown = typeof subject === "string" ? subject : withoutSecrets(subject);
    super("NETWORK", `${shown}: ${problem}`, traits.cause ? { cause: traits.cause } : undefined);
    this.problem = problem;
    this.isLocal = traits.isLocal ?? false;
    this.isLasting = traits.isLasting ?? false;
    this.mayHaveArrived = traits.mayHaveArrived ?? false;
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
