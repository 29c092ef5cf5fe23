/** A row holds a page of events, and `seq` is that of its last. An old row is a page of one. */
export const EVENT_PAGES: string = `
  ALTER TABLE job_events RENAME COLUMN event TO page;
  CREATE INDEX jobs_by_name ON jobs (name COLLATE NOCASE);
  CREATE INDEX jobs_by_duration ON jobs (finish_time - submit_time);
`;
