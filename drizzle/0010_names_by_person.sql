-- A member was named in each group apart, under GROUP:PERSON. A person who had several names keeps them all, in one.
INSERT INTO `chat_names` (`chat`, `name`)
SELECT `person`, group_concat(`name`, ' / ') FROM (
	SELECT DISTINCT substr(`chat`, length(rtrim(`chat`, replace(`chat`, ':', ''))) + 1) AS `person`, `name`
	FROM `chat_names`
	WHERE `chat` GLOB 'oc_*:?*' OR `chat` GLOB 'slack:*:?*' OR `chat` GLOB 'tg:*:[1-9]*'
	ORDER BY `name`
) GROUP BY `person`;--> statement-breakpoint
DELETE FROM `chat_names` WHERE `chat` GLOB 'oc_*:?*' OR `chat` GLOB 'slack:*:?*' OR `chat` GLOB 'tg:*:[1-9]*';
