class Crash extends Error {}

/** Kills a process at a chosen write or statement. Once blown, it lets nothing more through. */
export class Fuse {
  blown = false;
  private left = Infinity;

  /** `steps` more steps succeed. */
  light(steps: number): void {
    this.left = steps;
  }

  putOut(): void {
    this.left = Infinity;
  }

  step(): void {
    if (this.left-- <= 0) this.blown = true;
    if (this.blown) throw new Crash("The process was killed.");
  }
}
