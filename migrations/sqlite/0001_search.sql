-- The words of each item, under its number. The table keeps no copy of the text.
CREATE VIRTUAL TABLE `feedback_search` USING fts5(
	`words`, content='', contentless_delete=1, tokenize='unicode61 remove_diacritics 2'
);
