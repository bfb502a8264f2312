import { discount } from "./discounts.js";

const TAX_PERCENT = 20;

export function total(items, code) {
  const subtotal = items.reduce((sum, { cents, quantity }) => sum + cents * quantity, 0);
  const net = subtotal - discount(subtotal, code);
  return net + Math.round((net * TAX_PERCENT) / 100);
}
