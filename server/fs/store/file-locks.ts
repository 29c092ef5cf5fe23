/** Lets one append, truncation, concatenation or repair at a time change a file's blocks. */
export class FileLocks {
  readonly #lastInLine = new Map<number, Promise<unknown>>();

  isLocked(file: number): boolean {
    return this.#lastInLine.has(file);
  }

  async holding<Result>(files: readonly number[], work: () => Promise<Result>): Promise<Result> {
    const result = Promise.all(files.flatMap((file) => this.#lastInLine.get(file) ?? [])).then(
      work,
    );
    const turn = result.catch(() => {});
    for (const file of files) this.#lastInLine.set(file, turn);
    await turn;
    for (const file of files) {
      if (this.#lastInLine.get(file) === turn) this.#lastInLine.delete(file);
    }
    return result;
  }
}
