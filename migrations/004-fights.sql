-- The fight in progress, as JSON.
ALTER TABLE games ADD COLUMN fight TEXT;
