import { useEffect, type ComponentProps, type ComponentType, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { useLocation } from "react-router";
import { Store, useStore } from "../../../lib/store.ts";
import { toastError } from "../../../ui/toast.tsx";
import type * as Dialogs from "./index.ts";

export type DialogName = keyof typeof Dialogs;

type PropsOf<Name extends DialogName> = Omit<ComponentProps<(typeof Dialogs)[Name]>, "onClose">;

const shown = new Store<ReactNode>(null);
const close = (): void => shown.set(null);
const load = (): Promise<typeof Dialogs> => import("./index.ts");

export function openDialog<Name extends DialogName>(name: Name, props: PropsOf<Name>): void {
  load().then((dialogs) => {
    const opener = document.activeElement as HTMLElement | null;
    const onClose = (): void => {
      flushSync(close);
      opener?.focus({ preventScroll: true });
    };
    const Dialog = dialogs[name] as ComponentType<object>;
    shown.set(<Dialog {...props} {...{ onClose }} />);
  }, toastError);
}

export function DialogHost(): ReactNode {
  const { pathname } = useLocation();
  useEffect(() => close, [pathname]);
  return useStore(shown);
}
