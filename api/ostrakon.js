#!/usr/bin/env node
import "@ostrakon/cli";
