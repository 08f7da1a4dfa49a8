export class Emitter<Events> {
  readonly #listeners: { [Name in keyof Events]?: Set<(data: Events[Name]) => void> } = {};

  on<Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => void): () => void {
    const listeners = this.#listeners[name] ?? new Set();
    this.#listeners[name] = listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  has(name: keyof Events): boolean {
    return Boolean(this.#listeners[name]?.size);
  }

  emit<Name extends keyof Events>(name: Name, data: Events[Name]): void {
    for (const listener of [...(this.#listeners[name] ?? [])]) {
      try {
        listener(data);
      } catch (error) {
        // Thrown from here, it would lose the messages behind this one and leave the view out of step.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
