/** A model that is kept in this browser. */
export interface Draft {
  /** The id of the definition that it changes, or else one of its own. */
  key: string;
  isOfDefinition?: boolean;
  fileName: string;
  text: string;
  /** False while it is just as it was opened. */
  edited: boolean;
  time: string;
}

/** How many opened files survive a reload although nothing in them has changed. */
const MAX_UNEDITED = 3;

/** What the browser has no room for lasts until the page is left. */
const overflow = new Map<string, Draft>();

addEventListener('beforeunload', (event) => {
  if ([...overflow.values()].some((draft) => draft.edited)) event.preventDefault();
});

export const newDraftKey = () => Date.now().toString(36);

/** One person's drafts. Each has an entry of its own, so that two tabs do not overwrite each other's. */
export class Drafts {
  private readonly prefix: string;

  constructor(user: string) {
    this.prefix = `sluice-draft/${encodeURIComponent(user)}/`;
  }

  get(key: string): Draft | undefined {
    const stored = localStorage.getItem(this.prefix + key);
    return overflow.get(this.prefix + key) ?? (stored ? (JSON.parse(stored) as Draft) : undefined);
  }

  /** The latest first. */
  all(): Draft[] {
    return [...new Set([...Object.keys(localStorage), ...overflow.keys()])]
      .filter((name) => name.startsWith(this.prefix))
      .flatMap((name) => this.get(name.slice(this.prefix.length)) ?? [])
      .sort((first, second) => second.time.localeCompare(first.time));
  }

  edited(): Draft[] {
    return this.all().filter((draft) => draft.edited);
  }

  /** False if it will not survive a reload. */
  put(content: Omit<Draft, 'time'>): boolean {
    const draft = { ...content, time: new Date().toISOString() };
    if (!draft.edited) this.dropOldFiles();
    try {
      localStorage.setItem(this.prefix + draft.key, JSON.stringify(draft));
      overflow.delete(this.prefix + draft.key);
      return true;
    } catch {
      overflow.set(this.prefix + draft.key, draft);
      return false;
    }
  }

  remove(key: string) {
    localStorage.removeItem(this.prefix + key);
    overflow.delete(this.prefix + key);
  }

  /** Calls back when another tab has changed the draft, until the function that it returns is called. */
  watch(key: string, changed: () => void): () => void {
    const listen = (event: StorageEvent) => event.key === this.prefix + key && event.newValue && changed();
    addEventListener('storage', listen);
    return () => removeEventListener('storage', listen);
  }

  private dropOldFiles() {
    const unedited = this.all().filter((draft) => !draft.edited);
    for (const { key } of unedited.slice(MAX_UNEDITED - 1)) this.remove(key);
  }
}
