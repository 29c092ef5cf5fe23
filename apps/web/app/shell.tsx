import { useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { Braces, Folder, HardDrive, History, Moon, Play, Sun } from "lucide-react";
import { useLayoutEffect, type ReactNode } from "react";
import { Link, Outlet, useLocation } from "react-router";
import { PlaceBar } from "../features/cluster/place-bar.tsx";
import { useNeedsToken } from "../lib/http.ts";
import logo from "./logo.svg";
import { TokenPage } from "./token-page.tsx";
import { Uploads } from "./uploads/uploads.tsx";
import classes from "./shell.module.css";

const SECTIONS = [
  { label: "Files", icon: Folder, to: "/", prefix: "/explorer" },
  { label: "Launch", icon: Play, to: "/launch", prefix: "/launch" },
  { label: "Jobs", icon: History, to: "/jobhistory", prefix: "/jobhistory" },
  { label: "Storage", icon: HardDrive, to: "/storage", prefix: "/storage" },
  { label: "API", icon: Braces, to: "/reference", prefix: "/reference" },
];

export function Shell(): ReactNode {
  if (useNeedsToken()) {
    return (
      <Frame>
        <TokenPage />
      </Frame>
    );
  }
  return (
    <Frame navigation={<Navigation />} place={<PlaceBar />}>
      <Outlet />
      <Uploads />
    </Frame>
  );
}

export function BareShell(): ReactNode {
  return (
    <Frame>
      <Outlet />
    </Frame>
  );
}

function Frame(props: {
  navigation?: ReactNode;
  place?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { pathname } = useLocation();
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [pathname]);
  return (
    <div className={classes.frame}>
      <a className={classes.skip} href="#main">
        Skip to content
      </a>
      <header className={classes.bar}>
        <span className={classes.brand}>
          <img src={logo} alt="" width={34} height={34} />
          Howdah
        </span>
        {props.navigation}
        <SchemeSwitch />
      </header>
      {props.place}
      <main id="main" tabIndex={-1} className={classes.main}>
        {props.children}
      </main>
    </div>
  );
}

function Navigation(): ReactNode {
  const { pathname } = useLocation();
  return (
    <nav aria-label="Main" className={classes.navigation}>
      {SECTIONS.map(({ label, icon: Icon, to, prefix }) => (
        <Link key={to} to={to} aria-current={pathname.startsWith(prefix) ? "page" : undefined}>
          <Icon size={16} />
          {label}
        </Link>
      ))}
    </nav>
  );
}

function SchemeSwitch(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  const label = `Use the ${other} theme`;
  return (
    <button
      type="button"
      className={classes.scheme}
      aria-label={label}
      title={label}
      onClick={() => setColorScheme(other)}
    >
      {other === "dark" ? <Moon size={17} /> : <Sun size={17} />}
    </button>
  );
}
