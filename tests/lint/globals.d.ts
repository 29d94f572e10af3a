// What Sphinx and MathJax put in the page, as far as the site's scripts use it.
type SearchResult = [page: string, title: string, anchor: string, note: string, score: number];
declare const Search: {
  _index: {
    docnames: string[];
    titles: string[];
    indexentries: Record<string, [page: number, anchor: string][]>;
  };
  _performSearch(query: string, ...rest: unknown[]): SearchResult[];
  makeSearchSummary(html: string, keywords: Iterable<string>, anchor: string): Element;
};
declare let splitQuery: (query: string) => string[];
declare const Scorer: {
  score(result: SearchResult): number;
};
declare const DOCUMENTATION_OPTIONS: { SHOW_SEARCH_SUMMARY: boolean };
declare const MathJax: {
  typesetPromise(elements: Element[]): Promise<void>;
  startup?: { promise?: Promise<void> };
};

// esbuild gathers the styles that a script imports.
declare module "*.css";

// What anywidget gives a widget's script.
interface WidgetModel {
  get(name: string): any;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: unknown): void;
  on(event: string, listener: (message: any) => void): void;
}
