/** How a document is to be read. */
export interface TextOptions {
  /** Also give what is no part of its flow but may cite something: the addresses of links, and running headers. */
  asides?: boolean;
  signal?: AbortSignal;
}
