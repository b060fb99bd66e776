ALTER TABLE tables ADD COLUMN tokens TEXT;   -- JSON: what reaches a channel without the bot
ALTER TABLE tables ADD COLUMN locale TEXT;   -- its starter's language
ALTER TABLE servers ADD COLUMN used_at REAL; -- when a table last opened there without the bot

-- `locale` is what Discord last reported, unless that was English. `language` is a choice.
ALTER TABLE servers ADD COLUMN locale TEXT;
ALTER TABLE servers ADD COLUMN language TEXT;
ALTER TABLE people ADD COLUMN locale TEXT;
ALTER TABLE people ADD COLUMN language TEXT;
