import { useCallback } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { withQuery, type QueryParams } from "./http.ts";

/** Changes some of the address's parameters in place. Undefined removes one. */
export function useSetUrlParams(): (changes: QueryParams) => void {
  const navigate = useNavigate();
  return useCallback(
    (changes) => {
      // Read from the window, so that two changes in one event both last.
      const current = new URLSearchParams(location.search);
      const kept = Object.fromEntries([...current.keys()].map((key) => [key, current.getAll(key)]));
      void navigate(
        { search: withQuery("", { ...kept, ...changes }) },
        { replace: true, flushSync: true },
      );
    },
    [navigate],
  );
}

/** View state that lives in the address. The fallback is not written there. */
export function useUrlState(name: string, fallback = ""): [string, (value: string) => void] {
  const [params] = useSearchParams();
  const setParams = useSetUrlParams();
  const set = useCallback(
    (value: string) => setParams({ [name]: value === fallback ? undefined : value }),
    [setParams, name, fallback],
  );
  return [params.get(name) ?? fallback, set];
}
