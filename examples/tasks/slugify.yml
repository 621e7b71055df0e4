# Runs to a review card with no model. From the root of the repository:
#   node dist/cli/main.js run examples/tasks/slugify.yml
# To have a model do the work instead, add:  --agent 'claude -p'
id: slugify
title: Turn titles into URL slugs
agent_type: developer
task_type: implementation
prompt: Write a JavaScript function slugify(title) that makes a title fit for a URL.
output_contract: One fenced code block, holding an ES module that exports slugify.
acceptance_criteria:
  - Words are lower case and joined by single hyphens
  - No hyphen at either end
  - Accents are dropped, so that "Café" becomes "cafe"
loop:
  max_iterations: 3
  min_review_score: 0.8
agents:
  default: node examples/tasks/stand-in.js
