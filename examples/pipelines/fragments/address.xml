<Stop><Name>{{ address.name }}</Name><Town>{{ address.town }}</Town></Stop>
