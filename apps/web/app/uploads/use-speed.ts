import { useEffect, useEffectEvent, useState } from "react";

const SAMPLE_MILLISECONDS = 500;
const SAMPLES = 8;

/** How fast `bytes` has grown over the last few seconds, per second. */
export function useSpeed(bytes: number): number {
  const [speed, setSpeed] = useState(0);
  const sample = useEffectEvent(() => ({ bytes, time: performance.now() }));
  useEffect(() => {
    let samples = [sample()];
    const timer = setInterval(() => {
      const latest = sample();
      samples = [...samples.slice(-SAMPLES), latest];
      setSpeed(
        Math.max(0, ((latest.bytes - samples[0].bytes) * 1000) / (latest.time - samples[0].time)),
      );
    }, SAMPLE_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  return speed;
}
