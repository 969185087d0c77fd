import { useEffect, useState } from "react";
import type { KeyboardEvent } from "react";

interface Props {
  search(query: string, signal: AbortSignal): Promise<string[]>;
  onChoose(result: string): void;
}

/**
 * Follows a value once it has stopped changing.
 */
export function useSettled<T>(value: T, milliseconds: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}

/**
 * Suggests results while the user types.
 *
 * An answer to an older query never replaces a newer one.
 */
export const SearchBox = ({ search, onChoose }: Props) => {
  const [text, setText] = useState("");
  const [results, setResults] = useState<string[]>([]);
  const [selected, setSelected] = useState(0);
  const query = useSettled(text.trim(), 200);

  useEffect(() => {
    const request = new AbortController();
    const show = (found: string[]) => {
      if (!request.signal.aborted) {
        setResults(found);
        setSelected(0);
      }
    };
    search(query, request.signal).then(show, () => show([]));
    return () => request.abort();
  }, [query, search]);

  function onKeyDown(event: KeyboardEvent) {
    switch (event.key) {
      case "ArrowDown":
        setSelected(Math.min(selected + 1, results.length - 1));
        break;
      case "ArrowUp":
        setSelected(Math.max(selected - 1, 0));
        break;
      case "Enter":
        if (results[selected]) {
          onChoose(results[selected]);
        }
    }
  }

  return (
    <div className="search">
      <input
        aria-label="Search"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {query && results.length === 0 && <p>We couldn't find "{query}".</p>}
      <ul role="listbox">
        {results.map((result, index) => (
          <li key={result} role="option" aria-selected={index === selected} onClick={() => onChoose(result)}>
            {result}
          </li>
        ))}
      </ul>
    </div>
  );
};
