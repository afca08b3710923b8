/** What the worker tells the first visit's page while it installs. */
export type News = { done?: number; total?: number; failed?: "download" | "full" | "browser"; cause?: string };
