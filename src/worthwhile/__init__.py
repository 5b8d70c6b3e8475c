from worthwhile.engine.plan import plan
