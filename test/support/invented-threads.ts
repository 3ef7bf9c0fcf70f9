/** Gives the result of some work, and how many worker threads it started. */
export async function countingThreads(work) {
  let threads = 0;
  const count = () => threads++;
  process.on("worker", count);
  try {
    return { result: await work(), threads };
  } finally {
    process.off("worker", count);
  }
}
