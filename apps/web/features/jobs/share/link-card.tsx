import { Button, Checkbox, NativeSelect, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { SHARED_PARTS, type SharedPart, type ShareLink } from "../../../../../shared/sharing.ts";
import { formatTime } from "../../../lib/format.ts";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { toast, toastError } from "../../../ui/toast.tsx";
import { revokeShare, updateShare } from "../api/shares.ts";
import classes from "./share.module.css";

const PARTS: Record<SharedPart, readonly [label: string, description: string]> = {
  output: ["Output", "Its first lines and largest values"],
  source: ["Source", "The job’s code and commands"],
  logs: ["Logs", "They may quote code and input"],
  data: ["Input data", "Failing records, hot keys and error messages"],
};

const HOUR = 3_600_000;
const LIFETIMES = [
  { value: "never", label: "Never expires" },
  { value: `${HOUR}`, label: "Expires in an hour" },
  { value: `${24 * HOUR}`, label: "Expires in a day" },
  { value: `${7 * 24 * HOUR}`, label: "Expires in a week" },
  { value: `${30 * 24 * HOUR}`, label: "Expires in 30 days" },
];

interface LinkCardProps {
  readonly link: ShareLink;
  readonly origin: string;
  readonly heading?: ReactNode;
}

export function LinkCard({ link, origin, heading }: LinkCardProps): ReactNode {
  const url = `${origin}/share/${link.token}`;
  const current = link.expireTime
    ? [{ value: "current", label: `Expires ${formatTime(link.expireTime)}` }]
    : [];
  const setLifetime = (lifetime: string): void => {
    const expireTime = lifetime === "never" ? null : Date.now() + Number(lifetime);
    updateShare(link, { expireTime }).catch(toastError);
  };
  return (
    <li className={classes.card}>
      {heading}
      <TextInput
        readOnly
        aria-label="Share link"
        value={url}
        onFocus={({ target }) => target.select()}
        rightSection={<CopyButton text={url} label="Copy the link" />}
      />
      <Checkbox.Group
        label="Besides the report, it shows"
        value={[...link.shows]}
        onChange={(shows) => void updateShare(link, { shows }).catch(toastError)}
      >
        <div className={classes.parts}>
          {SHARED_PARTS.map((part) => (
            <Checkbox key={part} value={part} label={PARTS[part][0]} description={PARTS[part][1]} />
          ))}
        </div>
      </Checkbox.Group>
      <div className={classes.footer}>
        <NativeSelect
          size="xs"
          aria-label="Expiry"
          data={[...current, ...LIFETIMES]}
          value={link.expireTime ? "current" : "never"}
          onChange={({ target }) => setLifetime(target.value)}
        />
        <span>Made {formatTime(link.createTime)}</span>
        <Button
          size="xs"
          variant="subtle"
          color="red"
          onClick={() =>
            void revokeShare(link).then(() => toast("The link no longer works."), toastError)
          }
        >
          Revoke
        </Button>
      </div>
    </li>
  );
}
