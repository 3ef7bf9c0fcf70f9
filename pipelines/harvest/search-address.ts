/** Keeps a search address with the provider that it was set for, so that no key is sent to another's address. */
import type { ProviderName } from "../../connectors/web/search-providers.ts";
import { UsageError } from "../../transforms/values/errors.ts";

export interface SearchAddress {
  /** The provider. Keys come from `SIGLEG_BRAVE_KEY` and `SIGLEG_SERPAPI_KEY`. */
  search?: ProviderName;
  /** A SearXNG instance, or a stand-in for the provider named beside it. */
  searchUrl?: string;
  /** Set by `loadSettings`, so that the pair outlasts any options laid over it. */
  searchUrlSetFor?: { provider: ProviderName; url: string };
}

/** For one layer of options: a file of settings, or a command's flags. An address on its own is SearXNG's. */
export function withAddressBound<Layer extends object>(layer: Layer & SearchAddress): Layer {
  const { search: provider = "searxng", searchUrl: url } = layer;
  return url === undefined ? layer : { ...layer, searchUrlSetFor: { provider, url } };
}

export function requireOwnAddress({ search, searchUrl, searchUrlSetFor: bound }: SearchAddress): void {
  if (!search || !bound || bound.url !== searchUrl || bound.provider === search) return;
  throw new UsageError(
    `The search address (searchUrl) was set for ${bound.provider}, so ${search} cannot be asked there. Remove the address, or give the provider and its address together.`,
  );
}
