const { ApiError } = require('./http');

const HARBOUR_OFFICE = process.env.HARBOUR_OFFICE_URL || 'http://127.0.0.1:4401';

async function nextHighWater(port) {
  try {
    const response = await fetch(`${HARBOUR_OFFICE}/tides/${port}`);
    return { port, highWater: (await response.json()).high };
  } catch (error) {
    throw new ApiError(502, `The harbour office did not answer (${error.cause?.code || error.message})`);
  }
}

module.exports = { nextHighWater };
