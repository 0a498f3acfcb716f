sources: [.]
budgets: {"speeches/*": 30}
