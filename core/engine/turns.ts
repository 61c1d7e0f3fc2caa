/** Runs steps one at a time, in the order that they were asked for. One that fails does not stop the next. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  take<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const done = this.last.then(step);
    this.last = done.catch(() => {});
    return done;
  }
}
