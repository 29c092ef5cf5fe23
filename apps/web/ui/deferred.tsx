import { useEffect, type ComponentType, type ReactNode } from "react";
import { Store, useStore } from "../lib/store.ts";
import { toastError } from "./toast.tsx";

/**
 * A component whose code is fetched when it is first drawn. React's own `lazy` keeps its fallback
 * up for 300 ms, however soon the code arrives.
 */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props & { readonly fallback?: ReactNode }> {
  const loaded = new Store<ComponentType<Props> | undefined>(undefined);
  return function Deferred(props) {
    const Component = useStore(loaded);
    useEffect(() => {
      if (!Component) load().then((component) => loaded.set(component), toastError);
    }, [Component]);
    return Component ? <Component {...props} /> : props.fallback;
  };
}
