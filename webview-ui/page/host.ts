/** The page's link to the extension. `State` outlives a reload of the page or the window. */
export interface Host<Outgoing, Incoming, State> {
  readonly post: (message: Outgoing) => void;
  /** Returns the function that stops listening. */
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
      return () => window.removeEventListener("message", receive);
    },
    savedState: () => api.getState(),
    saveState: (state) => void api.setState(state),
  };
}
