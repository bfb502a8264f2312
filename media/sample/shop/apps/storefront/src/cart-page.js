import { format } from "../../../packages/money/index.js";

export const cartPage = (cents) => `<p>Total: ${format(cents)}</p>`;
