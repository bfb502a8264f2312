declare global {
  interface Window {
    /** What came before anything listened. A script in the head of the page collects it. */
    earlyMessages?: MessageEvent[];
  }
}

/** The page's link to the extension. `State` outlives a reload of the page or the window. */
export interface Host<Outgoing, Incoming, State> {
  readonly post: (message: Outgoing) => void;
  /** The first listener also gets what came before it. Returns the function that stops listening. */
  readonly listen: (listener: (message: Incoming) => void) => () => void;
  readonly savedState: () => State | undefined;
  readonly saveState: (state: State) => void;
}

/** VS Code allows one call per page. */
export function connectToHost<Outgoing, Incoming, State = never>(): Host<Outgoing, Incoming, State> {
  const api = acquireVsCodeApi<State>();
  return {
    post: (message) => api.postMessage(message),
    listen(listener) {
      const receive = (event: MessageEvent<Incoming>): void => {
        // VS Code relays the extension's messages from the page's own origin.
        if (event.origin === window.origin) listener(event.data);
      };
      window.addEventListener("message", receive);
      const { earlyMessages = [] } = window;
      window.earlyMessages = undefined;
      earlyMessages.forEach(receive);
      return () => window.removeEventListener("message", receive);
    },
    savedState: () => api.getState(),
    saveState: (state) => void api.setState(state),
  };
}
