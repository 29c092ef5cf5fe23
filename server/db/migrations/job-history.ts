/** Jobs, their events and their share links. What is large has a table of its own. */
export const JOB_HISTORY: string = `
  CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    summary TEXT NOT NULL, -- JobSummary
    search_text TEXT NOT NULL,
    name TEXT AS (summary ->> 'name') STORED,
    user TEXT AS (summary ->> 'user') STORED,
    queue TEXT AS (summary ->> 'queue') STORED,
    state TEXT AS (summary ->> 'state') STORED,
    output TEXT AS (summary ->> 'output') STORED,
    submit_time INTEGER AS (summary ->> 'submitTime') STORED,
    start_time INTEGER AS (summary ->> 'startTime') STORED,
    finish_time INTEGER AS (summary ->> 'finishTime') STORED
  );
  CREATE INDEX jobs_by_submit_time ON jobs (submit_time);
  CREATE INDEX jobs_by_state ON jobs (state, submit_time);
  CREATE INDEX jobs_by_user ON jobs (user, submit_time);
  CREATE INDEX jobs_by_output ON jobs (output, submit_time);

  CREATE TABLE job_events (
    job_id TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    event TEXT NOT NULL, -- NumberedEvent
    PRIMARY KEY (job_id, seq)
  );

  CREATE TABLE job_documents (
    job_id TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL, -- a key of JobDocuments
    document TEXT NOT NULL,
    PRIMARY KEY (job_id, name)
  );

  CREATE TABLE share_links (
    token TEXT PRIMARY KEY,
    job_id TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    shows TEXT NOT NULL, -- an array of SharedPart
    create_time INTEGER NOT NULL,
    expire_time INTEGER
  );
  CREATE INDEX share_links_by_job ON share_links (job_id);
`;
