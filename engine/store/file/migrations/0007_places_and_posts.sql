-- What these name is a server, a group DM's channel, or -1 for all the bot's DMs.
ALTER TABLE tables RENAME COLUMN guild_id TO place_id;
ALTER TABLE results RENAME COLUMN guild_id TO place_id;
ALTER TABLE members RENAME COLUMN guild_id TO place_id;
ALTER TABLE standings RENAME COLUMN guild_id TO place_id;
ALTER TABLE daily_deals RENAME COLUMN guild_id TO place_id;
ALTER TABLE daily_entries RENAME COLUMN guild_id TO place_id;
ALTER TABLE servers RENAME COLUMN guild_id TO place_id;
ALTER TABLE tournaments RENAME COLUMN guild_id TO place_id;
ALTER TABLE titles RENAME COLUMN guild_id TO place_id;
