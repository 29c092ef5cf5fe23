import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { FIRST_EXAMPLE, storeSample, useLaunch } from "../../../lib/launching.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { toastError } from "../../../ui/toast.tsx";
import classes from "./welcome.module.css";

const STEPS = [
  ["Drop files in", "Anywhere on this page. Whole folders work too."],
  ["Run a job", "Pick one, and watch its counters move."],
  ["Share the report", "One link shows what it did, and where the time went."],
];

/** What an empty home shows: the way to a first report. */
export function Welcome({ chooseButton }: { readonly chooseButton: ReactNode }): ReactNode {
  const launch = useLaunch();
  return (
    <div className={classes.welcome}>
      <div className={classes.elephant} />
      <h2>Climb aboard</h2>
      <p>This is your home folder in HDFS, and it is empty so far.</p>
      <div className={classes.buttons}>
        <ChangeButton
          leftSection={<Play size={15} />}
          loading={launch.isPending}
          onClick={() => launch.mutate(storeSample(FIRST_EXAMPLE), { onError: toastError })}
        >
          Count words in sample data
        </ChangeButton>
        {chooseButton}
      </div>
      <ol>
        {STEPS.map(([title, text]) => (
          <li key={title}>
            <strong>{title}</strong>
            {text}
          </li>
        ))}
      </ol>
    </div>
  );
}
