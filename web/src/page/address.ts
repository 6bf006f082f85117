// The page's address, which says which assignment and which tab are shown.

export const TABS = ["program", "pasted", "expected"] as const;
export type Tab = (typeof TABS)[number];

/** Several sites may share one host, and so one store. This tells their keys apart. */
export function home(): string {
  return new URL(".", location.href).pathname;
}

export function tabInAddress(): Tab {
  return TABS.find((name) => `#${name}` === location.hash) ?? "program";
}

export function goToTab(tab: Tab): void {
  if (tabInAddress() !== tab) location.hash = tab;
}

export function assignmentInAddress(): string | undefined {
  return new URLSearchParams(location.search).get("a") || undefined;
}

export function addressOf(assignment: string): string {
  const address = new URL(location.href);
  address.searchParams.set("a", assignment);
  return address.href;
}
